"""What the user is doing. It knows no Qt and no files."""
