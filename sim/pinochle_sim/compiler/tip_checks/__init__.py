"""The mistakes that people make in writing tips, each reported with its place and a plain hint."""
