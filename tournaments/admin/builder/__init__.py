"""The builder: a form field for the option `stages`. The server draws it, and again after each change."""
