print("shelfie")
