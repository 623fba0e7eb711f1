"""Advice on a real hand, from playing it out against many deals of the hidden cards."""

from pinochle_analysis.advice.answer import Advice
from pinochle_analysis.advice.leads import LeadAdvice
from pinochle_analysis.advice.question import advise

__all__ = ["Advice", "LeadAdvice", "advise"]
