"""Files that go into every reproduction bundle. They run there, without lutsweep."""
