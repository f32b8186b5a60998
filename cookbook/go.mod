module github.com/hibana-go/hibana/cookbook

go 1.25.0

require (
	github.com/hajimehoshi/ebiten/v2 v2.10.6
	github.com/hibana-go/hibana v0.0.0
	github.com/lafriks/go-tiled v0.14.0
	github.com/setanarut/kamera/v2 v2.97.2
	github.com/yohamta/donburi v1.15.7
	golang.org/x/image v0.45.0
)

require (
	github.com/disintegration/imaging v1.6.2 // indirect
	github.com/ebitengine/gomobile v0.0.0-20260820040257-d11f821a26a6 // indirect
	github.com/ebitengine/hideconsole v1.0.0 // indirect
	github.com/ebitengine/purego v0.11.3 // indirect
	github.com/rajveermalviya/go-webgpu/wgpu v0.17.1 // indirect
	github.com/setanarut/fastnoise v1.1.1 // indirect
	golang.org/x/sync v0.22.0 // indirect
	golang.org/x/sys v0.47.0 // indirect
	golang.org/x/text v0.41.0 // indirect
)

replace github.com/hibana-go/hibana => ../
