"""What `Game` is made of: names, events, reasons and records, all of which the core leaves out."""
