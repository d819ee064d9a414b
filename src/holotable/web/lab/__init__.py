"""The odds page, the designer's lab, the GM's forecasts, and games to try."""
