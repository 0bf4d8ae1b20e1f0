"""Rendering with Playwright, shared by crawls and single fetches. Imported only once a page needs a browser."""
