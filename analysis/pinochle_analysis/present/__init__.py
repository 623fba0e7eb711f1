"""Results for people: named tables, sentences, shell commands, charts and pages."""
