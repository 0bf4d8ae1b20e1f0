"""How our spiders find and fetch articles."""
