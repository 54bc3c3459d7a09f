"""Tables whose true rate is known, on which the error rates are measured."""
