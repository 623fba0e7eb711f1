"""What should I bid, name, bury, pass or lead with this hand?"""
