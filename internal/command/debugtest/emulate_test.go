package debugtest

import (
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
)

func TestADeviceShowsAnOverflowAndCarriesOverToNewTabs(t *testing.T) {
	d := newDeveloper(t)
	const screen = "[screen.width, devicePixelRatio, navigator.maxTouchPoints, matchMedia('(pointer: coarse)').matches, matchMedia('(hover)').matches]"
	d.run("set", "device", " IPHONE  15 ")
	d.run("open", d.Origin+"/bakery/")
	d.expect(screen, "393,3,5,true,false")
	d.expect("document.documentElement.scrollWidth > screen.width", "true")
	d.holds(d.run("click", "#check"), "failed request")

	d.run("set", "device", "Pixel 8", "--landscape")
	d.run("tab", "new", d.Page("/touch", `<div style="height:900px"></div><button style="margin-left:800px" ontouchstart="log.push('touch')" onclick="log.push('click')">Go</button>`))
	d.expect("[screen.width, screen.orientation.type, /Pixel 8/.test(navigator.userAgent), navigator.userAgentData.mobile]", "915,landscape-primary,true,true")
	d.run("tap", "button")
	d.expect("log", "touch,click")

	d.run("set", "viewport", "reset")
	d.expect("innerWidth", "1280")
	d.run("reload")
	d.run("set", "viewport", "1280", "500")
	d.expect(screen+".slice(1)", "1,0,false,true")
	d.expect("[innerWidth, /Pixel/.test(navigator.userAgent)]", "1280,false")
	d.holds(d.refused("invalid_input", "set", "device", "Nokia 3310"), "iPhone SE", "iPhone 15 Pro Max", "Galaxy S24", "iPad mini", "iPad Pro 11")
	d.refused("invalid_input", "set", "viewport", "199", "500")
	d.refused("invalid_input", "set", "viewport", "500", "4097")
}

func TestPlaceMediaNetworkAndCacheCarryOverToNewTabs(t *testing.T) {
	d := newDeveloper(t)
	var builds atomic.Int32
	d.Route("/bundle", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Cache-Control", "max-age=3600")
		fmt.Fprint(w, builds.Add(1))
	})
	const bundle = "fetch('/bundle').then(r => r.text(), () => 'failed')"
	const media = "['(prefers-color-scheme: dark)', '(prefers-reduced-motion)', 'print'].map(q => matchMedia(q).matches)"
	d.show("")
	d.expect(bundle, "1")
	d.expect(bundle, "1")
	d.run("set", "cache", "off")
	d.run("set", "geo", "0", "-122.5")
	d.run("set", "media", "Dark", "reduced-motion")
	d.run("tab", "new", d.Origin)
	d.expect(bundle, "2")
	d.expect(media, "true,true,false")
	d.expect("new Promise((ok, no) => navigator.geolocation.getCurrentPosition(p => ok([p.coords.latitude, p.coords.longitude]), no))", "0,-122.5")

	d.run("set", "offline", "on")
	d.expect(bundle, "failed")
	d.run("tab", "new")
	d.expect("navigator.onLine", "false")
	d.run("set", "offline", "off")
	d.run("set", "media", "print")
	d.run("set", "geo", "reset")
	d.run("open", d.Origin)
	d.expect(media, "false,false,true")
	d.expect("navigator.permissions.query({name: 'geolocation'}).then(p => p.state == 'granted')", "false")
	d.refused("invalid_input", "set", "geo", "91", "0")
	d.refused("invalid_input", "set", "media", "purple")
}

func TestCredentialsGoToOneSiteOnly(t *testing.T) {
	d := newDeveloper(t)
	d.Route("/echo", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, "variant=%s; has key: %v", r.Header.Get("X-Variant"), r.Header.Get("X-Api-Key") == "planted-key")
	})
	d.Route("/private", func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); password == "planted-password" {
			fmt.Fprint(w, "welcome "+user)
			return
		}
		w.Header().Set("WWW-Authenticate", `Basic realm="staging"`)
		http.Error(w, "who are you", http.StatusUnauthorized)
	})
	d.run("set", "headers", `{"X-Variant": "b", "X-Api-Key": "planted-key"}`)
	d.holds(d.run("open", d.Origin+"/echo"), "variant=b; has key: true")
	d.holds(d.run("tab", "new", d.Other+"/echo"), "variant=b; has key: false")
	d.run("set", "headers", "{}")
	d.holds(d.run("open", d.Origin+"/echo"), "variant=; has key: false")

	d.run("set", "credentials", "ann", "planted-password")
	d.show(`<iframe src="` + d.Other + `/private"></iframe>`)
	d.holds(d.run("open", d.Origin+"/private"), "welcome ann")
	d.lacks(d.box.Run("open", d.Other+"/private").Stdout, "welcome")
	d.run("set", "credentials", "bob", "planted-password", "--origin", d.Origin)
	d.holds(d.run("open", d.Origin+"/private"), "welcome bob")
	d.lacks(d.run("journal"), "planted-")

	d.refused("invalid_input", "set", "headers", `{"X-A": "b\r\nX-B: c"}`)
	d.refused("invalid_input", "set", "headers", `X-A: b`)
}
