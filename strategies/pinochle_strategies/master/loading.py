"""Find the master that plays under some rules."""

from pinochle_strategies.master.shipped import master_for as load_master

__all__ = ["load_master"]
