"""What a unit keeps on flash."""
