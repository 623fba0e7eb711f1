"""What a browser's page comes to on paper."""

import re


def sheets_of(page):
    """How many sheets it takes on A4, and on Letter."""
    return [len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=to))) for to in ("A4", "Letter")]
