"""The parts of `RenderingDownloadHandler`."""
