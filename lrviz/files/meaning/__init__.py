"""What the cells and columns of a table mean: features, classes, counts, missing values and test rows."""
