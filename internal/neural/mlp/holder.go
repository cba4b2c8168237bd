package mlp

// A Holder keeps a Net inside a public type, which embeds it under a name that is not exported.
// The project's own packages then reach the Net by [Of], and nobody else can.
type Holder struct{ net Net }

func (h *Holder) held() *Net { return &h.net }

// Of returns the Net of an nn.Network.
func Of(holder interface{ held() *Net }) *Net { return holder.held() }
