package console

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// bashMends replaces two functions of cobra's script. The first needs the package
// bash-completion, which macOS and small systems lack. The second doubles a part of any
// word that has both : and =, as a spec does.
const bashMends = `
__%[1]s_init_completion()
{
    local line=${COMP_LINE:0:COMP_POINT}
    IFS=$' \t' read -ra words <<<"$line"
    if [[ $line == *[[:space:]] ]]; then
        words+=('')
    fi
    cword=$((${#words[@]} - 1))
    cur=${words[cword]}
    COMPREPLY=()
}

__%[1]s_handle_special_char()
{
    local breaks=${COMP_WORDBREAKS//[^:=]/}
    if [[ $2 == : && -n $breaks ]]; then
        local head=${1%%"${1##*[$breaks]}"}
        COMPREPLY=("${COMPREPLY[@]#"$head"}")
    fi
}
`

func completionCommand(root *cobra.Command) *cobra.Command {
	return &cobra.Command{
		Use:   "completion SHELL",
		Short: "Print the script that completes commands in a shell",
		Long: `Print the script with which the Tab key completes commands, flags, games and bots in
bash, zsh, fish or powershell. Put your shell's line below in its start-up file.`,
		Example: fmt.Sprintf(`  eval "$(%[1]s completion bash)"     # ~/.bashrc
  eval "$(%[1]s completion zsh)"      # ~/.zshrc, after compinit
  %[1]s completion fish | source      # ~/.config/fish/config.fish
  %[1]s completion powershell | Out-String | Invoke-Expression   # $PROFILE`, root.Name()),
		ValidArgs: []string{"bash", "zsh", "fish", "powershell"},
		Args:      cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch out := cmd.OutOrStdout(); args[0] {
			case "bash":
				err := root.GenBashCompletionV2(out, true)
				if err == nil {
					_, err = fmt.Fprintf(out, bashMends, root.Name())
				}
				return err
			case "zsh":
				return root.GenZshCompletion(out)
			case "fish":
				return root.GenFishCompletion(out, true)
			case "powershell":
				return root.GenPowerShellCompletionWithDesc(out)
			}
			return Usagef("there is no script for %q: choose from %s", args[0], strings.Join(cmd.ValidArgs, ", "))
		},
	}
}
