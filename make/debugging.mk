# The tests of `record` make videos, and read them back.

.PHONY: ffmpeg

ffmpeg:
	@command -v ffmpeg >/dev/null || { \
		command -v apt-get >/dev/null || { echo "Install ffmpeg (brew install ffmpeg)."; exit 1; }; \
		sudo=$$([ "$$(id -u)" = 0 ] || echo sudo); \
		$$sudo apt-get update -qq && $$sudo apt-get install -y -qq --no-install-recommends ffmpeg; \
	}

TEST_SETUP += ffmpeg
