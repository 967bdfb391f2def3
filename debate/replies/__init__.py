"""Reading what a reviewer wrote, and relating it to what was said before."""
