"""Whether Redis is fit to use, both at the start and while serving."""
