"""How likely is each meld, and each total, in one hand?"""
