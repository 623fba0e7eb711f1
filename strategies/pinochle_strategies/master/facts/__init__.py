"""What `master` notices. All of it comes from the view, and suits differ only by their roles.

For each kind of decision there are three functions:

- the *situation* gives which of its networks applies, whatever the others would work out again,
  and facts about the position;
- the *suit* gives whether a suit is the special one, such as trump, and facts about it;
- the *option* gives facts about one choice.

A fact is a truth, a number `Of` so many, or a tuple of those taken together. To change one is to
change what the weights mean: raise `files.FORMAT`, migrate the old, and train again. A new fact at
the end of an option's moves no row, so old weights play as they did.
"""
