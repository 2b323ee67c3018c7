title: A stored sample
contact: chairs@example.org
batches:
  demo: Invented papers, with invented citation counts.
