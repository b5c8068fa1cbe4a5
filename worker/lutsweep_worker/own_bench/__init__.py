"""An upload's self-checking bench. It judges the answers, and a monitor counts the cycles."""
