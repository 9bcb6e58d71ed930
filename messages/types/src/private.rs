//! Files that only their owner may read. On Windows a user's own folders are private already.

use std::{
    fs::{self, File, OpenOptions},
    io,
    path::Path,
};

/// Opens or makes a file. It is closed to others before anything is written to it.
pub fn open(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(options, 0o600);
    let file = options.create(true).open(path)?;
    restrict(path)?;
    Ok(file)
}

/// As [`File::create`].
pub fn create(path: &Path) -> io::Result<File> {
    open(path, File::options().write(true).truncate(true))
}

pub fn create_dir(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)?;
    restrict(path)
}

/// Takes away what others may do with a file or folder. A device, such as `/dev/null`, is left
/// alone, and so is what is not ours to change or lies on a disk that has no owners.
pub fn restrict(path: &Path) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let metadata = path.metadata()?;
        let mode = metadata.permissions().mode();
        if mode & 0o077 != 0 && (metadata.is_file() || metadata.is_dir()) {
            return match fs::set_permissions(path, PermissionsExt::from_mode(mode & 0o700)) {
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Ok(()),
                changed => changed,
            };
        }
    }
    path.metadata().map(drop)
}
