"""Views for a 128 x 64 OLED."""
