"""Query parameters that tell a site where a visitor came from, and never which page is meant."""

import re

_PREFIXES = "utm_ pk_ mtm_ hsa_ _hs mc_ oly_ vero_ at_ ns_ itm_ wt_ wt. guce_ __twitter"
_NAMES = """
    fbclid gclid gclsrc gad_source dclid gbraid wbraid msclkid yclid twclid ttclid igshid srsltid mkt_tok
    ref_src ref_url cmpid ncid ocid icid ito xtor smid spm scm s_cid sr_share _ga _gl guccounter
    phpsessid jsessionid
"""

TRACKING_PARAMETER = re.compile(
    "|".join([*(re.escape(prefix) + ".*" for prefix in _PREFIXES.split()), *_NAMES.split()]), re.IGNORECASE
)
