"""What people read: reports in each format, the queue, letters, the rules and the site."""
