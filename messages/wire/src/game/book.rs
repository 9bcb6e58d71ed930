//! Books, letters and signs.

use types::ObjectId;

use crate::codec::{Reader, Result, Wire, Writer, layout};

layout! {
    #[derive(Default)]
    pub struct Book {
        pub guid: ObjectId,
        pub max_pages: u32,
        /// ACE repeats `max_pages` here. The true count is that of `pages`.
        pub page_count: u32,
        pub characters_per_page: u32,
        pub pages: Vec<Page>,
        pub inscription: String,
        pub scribe: ObjectId,
        pub scribe_name: String,
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    pub author: ObjectId,
    pub author_name: String,
    /// ACE sends a dummy.
    pub author_account: String,
    pub anyone_may_edit: bool,
    /// If it is left out, it must be asked for.
    pub text: Option<String>,
}

impl Page {
    const VERSION: u32 = 0xFFFF_0002;
}

impl Wire for Page {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (author, author_name, author_account) = (from.get()?, from.get()?, from.get()?);
        let (_version, [has_text, anyone_may_edit]) = from.get::<(u32, _)>()?;
        let text = from.get_if(has_text)?;
        Ok(Self { author, author_name, author_account, anyone_may_edit, text })
    }

    fn write(&self, to: &mut Writer) {
        to.put(&self.author).put(&self.author_name).put(&self.author_account).put(&Self::VERSION);
        to.put(&[self.text.is_some(), self.anyone_may_edit]).each(&self.text);
    }
}
