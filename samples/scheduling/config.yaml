# Copy this to ~/.config/shelfie/config.yaml, and a bare `shelfie run` is the whole nightly job.
theme: plum
run:
  files: [~/Books/inbox]
  out: ~/Books/shelf
  format: [html]
  year: true
  wait: 600
presets:
  club: {tag: [book-club], layout: ranked}
