"""The bundled plugins. They use only what `ludo_kit` exports, as anyone's plugin would."""
