"""Query parameters that tell a site where a visitor came from, and never which page is meant."""

import re

_PREFIXES = "utm_ hsa_ oly_ vero_ wt. guce_ __twitter at_custom"
_NAMES = """
    fbclid gclid gclsrc gad_source dclid gbraid wbraid msclkid yclid twclid ttclid igshid srsltid mkt_tok
    ref_src ref_url cmpid ncid ocid icid ito xtor smid spm scm s_cid sr_share _ga _gl guccounter
    phpsessid jsessionid
"""
# Sites use these prefixes for their own parameters too, as in `pk_id`, so only the trackers' names count.
_NAMES_BY_PREFIX = {
    "pk_": "campaign cpn source medium content keyword kwd cid vid",
    "mtm_": "campaign cpn source medium content keyword kwd cid group placement",
    "mc_": "cid eid tc",
    "at_": """medium campaign campaign_type creation variant format channel platform network term source type
        link link_id link_type link_origin ptr_name bbc_team emailtype send_date recipient_id recipient_list
        general_placement detail_placement identifier""",
    "ns_": "source campaign mchannel linkname fee",
    "itm_": "source medium campaign content term",
    "wt_": "mc zmc ref",
    "_hs": "enc mi",
}


def _pattern(prefixes: list[str], names: list[str]) -> re.Pattern[str]:
    return re.compile("|".join([*(re.escape(prefix) + ".*" for prefix in prefixes), *names]), re.IGNORECASE)


TRACKING_PARAMETER = _pattern(
    _PREFIXES.split(),
    [*_NAMES.split(), *(prefix + name for prefix, names in _NAMES_BY_PREFIX.items() for name in names.split())],
)
# The first release stripped every parameter with one of those prefixes. Its archives know articles by such URLs.
FORMERLY_STRIPPED = _pattern([*_PREFIXES.split(), *_NAMES_BY_PREFIX], _NAMES.split())
