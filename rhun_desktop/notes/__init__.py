"""The notebook as a folder of Markdown files: bringing one in, and writing one out."""
