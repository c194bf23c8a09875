"""Views for LED grids of 8 x 8, 32 x 8 and 16 x 16, with or without colour."""
