"""Tables, chart style and shell commands: nothing of any one question."""
