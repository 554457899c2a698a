"""What a person may decide, and its effect. Every front door calls this."""
