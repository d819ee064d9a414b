"""The exact odds of dice notation. `expressions` walks the tree, and `terms` picks a method."""
