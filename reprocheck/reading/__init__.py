"""The second reader: what a user's AI agent may read of a workspace, and the gate on what it answers."""
