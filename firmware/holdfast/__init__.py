"""Sea Battle and Battleship Express for a pair of ESP32 handhelds."""
