# Shared by the scripts in this folder and by .ci/run.

# A C compiler, X, and software OpenGL and Vulkan.
graphics_packages=(gcc libc6-dev xvfb libgl1 libgl1-mesa-dri mesa-vulkan-drivers libvulkan1 libxcursor1 libxi6 libxinerama1 libxrandr2)

# at_exit COMMAND runs when the script ends, before the commands given earlier.
at_exit() {
	exit_commands="$1 || true; ${exit_commands:-}"
	trap 'eval "$exit_commands"' EXIT
}

# scratch is a folder that lasts as long as the script.
scratch=$(mktemp -d)
at_exit 'rm -rf "$scratch"'

# install_packages NAME... installs those of some Debian packages that are missing.
install_packages() {
	command -v dpkg-query >/dev/null || return 0
	local missing=() name as_root=()
	for name in "$@"; do
		[[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed ]] || missing+=("$name")
	done
	((${#missing[@]})) || return 0
	echo "Installing with apt-get: ${missing[*]}"
	((EUID == 0)) || as_root=(sudo)
	"${as_root[@]}" apt-get update -qq
	"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

browser_package() {
	if grep -qs '^ID=ubuntu' /etc/os-release; then echo chromium-browser; else echo chromium; fi
}

# start_display starts Xvfb, if there is one, until the script ends.
start_display() {
	command -v Xvfb >/dev/null || return 0
	local display_folder=$scratch/display
	mkdir -m 700 "$display_folder"
	Xvfb -displayfd 3 -screen 0 1920x1080x24 -noreset 3>"$display_folder/number" 2>"$display_folder/log" &
	at_exit "kill $!"
	for _ in $(seq 200); do
		[[ -s $display_folder/number ]] && break
		sleep 0.1
	done
	if [[ ! -s $display_folder/number ]]; then
		echo "Xvfb did not start:" >&2
		cat "$display_folder/log" >&2
		return 1
	fi
	DISPLAY=:$(<"$display_folder/number")
	# The Vulkan loader complains without a runtime folder.
	export DISPLAY XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-$display_folder}
}
