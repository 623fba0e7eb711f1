"""Hands as people write them down."""

WHOLE = """\
% A line like this is a comment.
[Game "partnership"]
[Deal "S:KQ9.ATT.TQ.TKKJ AKJ.KQJ.AKKJ9.9 TJ.KQJ.TQ.AATJ9 ATQ9.A99.AJ9.QQ"]
[Auction "S"]
Pass 25 26 27
- 28 29 30
- Pass 31 Pass
[Trump "C"]
[Passed "S:TC KC JC KC"]
[Passed "N:JS JH QD TS"]
[Play "N"]
AC QC KS 9C
AC QC TS 9D
QH AH JH KH
AS 9S KS 9C
JC 9S TH JS
JC 9H TH JH
KC 9H TD JD
KC 9D JS QH
TC JD QS KD
TC QS QD KD
TD AD QD AD
TS AH AS KH
"""

AS_WEST_KNEW_IT = """\
[Game "partnership"]
[Deal "W:AKJ.KQJ.AKKJ9.9 - - -"]
[Auction "S"]
Pass 25 26 27 - 28 29 30 - Pass 31 Pass
[Trump "clubs"]
[Meld "N:KH QH 9C"]
[Meld "E:QS JD"]
[Meld "S:KS QS"]
[Play "N"]
AC QC KS 9C
AC QC TS 9D
QH AH JH
"""

TWO_HANDED = """\
[Game "two-handed"]
[Deal "S:AKQ.AT9.QJ.AKJ9 -"]
[Upcard "TH"]
[Play "S"]
AS JS dix meld KS QS draw KH
9C TC meld KD QD draw 9S
9D QD draw QH
"""
