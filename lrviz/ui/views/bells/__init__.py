"""The two bells along the cut, and the S that they make."""
