"""A session names the backend that logged it in, and those of 0.1.0 name this module."""

from allauth.account.auth_backends import AuthenticationBackend

__all__ = ["AuthenticationBackend"]
