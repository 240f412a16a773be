"""`sds serve --trial`: a trial whose subjects take part in their own browsers. See docs/web-trials.md."""
