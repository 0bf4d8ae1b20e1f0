"""The parts of `RenderingDownloadHandler`: browser downloads, connecting to a checked address, truncation checks."""
