"""The screens of leagues and campaigns."""
