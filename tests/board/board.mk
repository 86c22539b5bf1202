# `ctsdiff run` through a real sshd on the loopback address (Debian package: openssh-server).
test-board: $(PROGRAM)
	$(Q)PATH="$(abspath $(BUILD)):$$PATH" sh tests/board/ssh.sh

.PHONY: test-board
