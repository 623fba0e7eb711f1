"""The rules of play, as steps that the engine runs on every deal."""
