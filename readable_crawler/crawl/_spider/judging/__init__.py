"""Judge pages by their place in the site.

`profiles` keeps a short description of each page. A page whose worth depends on other pages is put aside by `held`
until those are in. Then `judge` and `copies` say whether it is kept, and `positions` gives its place in reading order.
Since they look at the finished graph of links, the order in which the answers came makes no difference.
"""
