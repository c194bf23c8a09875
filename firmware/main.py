from holdfast.app import App

app = App()
while True:
    app.step()
