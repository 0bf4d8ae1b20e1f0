"""The errors that callers can catch. A message is one line that names the cause."""


class ReadableError(Exception):
    """Base of every error that this package raises."""


class UsageError(ReadableError, ValueError):
    """A wrong call: a bad option, argument, selector or settings file."""


class NoContentError(ReadableError):
    """The page has no text and no image at all."""


class NotHtmlError(ReadableError):
    """The input is binary data, such as a PDF or a picture."""


class LimitError(ReadableError):
    """The input is past a stated limit of size, nesting or time."""
