"""What a study file may say. docs/studies.md describes each key."""
