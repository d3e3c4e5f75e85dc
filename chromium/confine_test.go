package chromium_test

import (
	"fmt"
	"net"
	"testing"
	"time"

	"abrowse/browser"
	"abrowse/chromium"
	"abrowse/internal/browsertest"
)

// A confined page has no RTCPeerConnection. This is about one that has got hold of it anyway.
func TestAllowedDomainsStopWebRTCBelowThePage(t *testing.T) {
	t.Parallel()
	const gather = `new Promise(done => {
		const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:%s' }] })
		peer.onicegatheringstatechange = () => peer.iceGatheringState === 'complete' && done(0)
		peer.createDataChannel(''); peer.setLocalDescription(); if (!%t) done(0)
	})`
	for _, confined := range []bool{false, true} {
		stun := must(net.ListenUDP("udp", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}))
		defer stun.Close()
		options := browsertest.Options(t)
		options.Args = append([]string{"--allow-loopback-in-peer-connection"}, options.Args...)
		patience := 30 * time.Second
		if confined {
			options.Args = append(options.Args, chromium.ConfiningSwitches(must(browser.ParseDomains("localhost")))...)
			// Gathering has ended by then, so a packet would be waiting.
			patience = 10 * time.Millisecond
		}
		b := chromium.Launch(options, browser.Settings{})
		defer b.Close(t.Context())
		must(b.Open(t.Context(), "about:blank"))
		must(b.Evaluate(t.Context(), fmt.Sprintf(gather, stun.LocalAddr(), confined)))
		_ = stun.SetReadDeadline(time.Now().Add(patience))
		if _, err := stun.Read(make([]byte, 1500)); (err == nil) == confined {
			t.Errorf("confined: %t; a packet arrived: %t", confined, err == nil)
		}
	}
}
