"""The vision-language model behind an OpenAI-compatible URL."""
