upload-title = Upload a file
upload-asks = { $assistant } asks for a file:
upload-drop = Drop the file here, or choose one
upload-send = Upload
upload-goes-to = It goes into the library of { $account }.
upload-done-title = The file has arrived
upload-done = Go back to { $assistant } and say that it is uploaded.
upload-approve = Other people can read its folder. Approve putting it there.
